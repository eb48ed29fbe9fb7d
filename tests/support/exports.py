"""Write exports as Search Console does."""

import csv
import io
import zipfile

import openpyxl

HEADINGS = ["Top pages", "Clicks", "Impressions", "CTR", "Position"]
TEA, CUPS = "https://example.com/tea/", "https://example.com/tässchen?a=1,2"
PAGES = [HEADINGS, [TEA, 1204, 50000, "2.41%", 7.5], [CUPS, 0, 3, "0%", 23.45]]
CHART = [["Date", *HEADINGS[1:]], ["2025-03-01", 9, 90, "10%", 2], ["2025-03-02", 0, 0, "", ""]]
QUERIES = [["Top queries", *HEADINGS[1:]], ["tea", 9, 90, "10%", 2], ["https://example.com/", 1, 2, "50%", 1]]
FILTERS = [["Filter", "Value"], ["Search type", "Web"], ["Date", "Last 3\xa0months"]]
PERFORMANCE = {"Queries": QUERIES, "Chart": CHART, "Pages": PAGES, "Filters": FILTERS}
CRAWLED = [["URL", "Last crawled"], [TEA, "2025-02-03"], [CUPS, "1970-01-01"]]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue().rstrip("\n").encode(encoding)


def as_zip(sheets):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in sheets.items():
            archive.writestr(f"{name}.csv", rows if isinstance(rows, bytes) else as_csv(rows))
    return data.getvalue()


def as_xlsx(sheets):
    """A workbook has its percentages as fractions."""
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append([float(cell[:-1]) / 100 if str(cell).endswith("%") else cell for cell in row])
    workbook.save(data)
    return data.getvalue()


def drilldown(*metadata):
    chart = [["Date", "Affected pages"], ["2025-03-01", 2]]
    return {"Chart": chart, "Table": CRAWLED, "Metadata": [["Property", "Value"], *metadata]}
