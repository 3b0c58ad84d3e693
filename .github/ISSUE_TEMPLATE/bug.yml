name: Bug report
description: Something went wrong, or a number is not what the rules say.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened
      description: What did you click, what did you expect, and what did you get? A screenshot helps.
    validations:
      required: true
  - type: textarea
    id: self-test
    attributes:
      label: The self-test's report
      description: >-
        As the GM, open the module's settings, run Self-test, and paste its report.
        If it does not open, say so, and give your versions of Foundry, dnd5e and this module.
      render: text
    validations:
      required: true
  - type: dropdown
    id: mode
    attributes:
      label: Where Fight or Flight runs
      options:
        - Built in (the default)
        - The service, with serve
        - The service, with connect
        - The command line only
    validations:
      required: true
  - type: textarea
    id: errors
    attributes:
      label: Errors
      description: >-
        Red lines from the browser's console (F12), or from the service's window.
        This report is public, so take out passwords, pairing and recovery codes, and your campaign's secrets.
      render: text
