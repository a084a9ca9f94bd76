"""What results look like: values in, `Card`, `Page` or `Note` out. No rules are decided here."""
