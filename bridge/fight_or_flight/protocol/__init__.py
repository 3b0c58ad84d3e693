"""The messages between module and service, and the single source of `schemas/`.

What the service reads is a pydantic model. What it only writes is a TypedDict.
"""

VERSION = 3  # releases up to 0.2.0 compare only this number; later ones compare their versions too
