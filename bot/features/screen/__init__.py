"""Behind the GM's screen: the panel, the calendar, rulings, undo and the logs."""
