"""A module for each page of the inbox, with the forms that it posts."""
