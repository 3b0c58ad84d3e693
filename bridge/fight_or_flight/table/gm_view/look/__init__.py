"""The private look: could they get away from a fight that has not begun?"""
