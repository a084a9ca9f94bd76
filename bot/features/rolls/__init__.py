"""Plain dice: `/roll`, `/odds` and macros."""
