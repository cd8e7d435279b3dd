"""A series in words and as data.

`document` has the table, its ties, the chart, the categories and the prizes. `working` says how one total
comes about, and why it stands above the next. `data` has the JSON, the CSV and the workbook.
"""
