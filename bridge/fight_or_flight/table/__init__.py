"""Pure: a combat's state machine (`machine.advance`), and what each viewer sees of it."""
