"""A run's content, and the page, charts and workbook that show it."""
