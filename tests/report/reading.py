"""Read a report without a browser."""

import json

import lxml.html


class Report:
    def __init__(self, html):
        self.root = lxml.html.fromstring(html if isinstance(html, str) else html.read_text(encoding="utf-8"))

    def texts(self, element_id, path="."):
        """The words of each element at an XPath below the element with this id."""
        found = self.root.get_element_by_id(element_id).xpath(path)
        return [" ".join(" ".join(element.itertext()).split()) for element in found]

    def text(self, element_id):
        return self.texts(element_id)[0]

    @property
    def level(self):
        return self.root.get_element_by_id("status").get("class").split()[1]

    @property
    def sections(self):
        return self.root.xpath("//main/section/@id")

    @property
    def causes(self):
        """The heading of each cause that is not folded away."""
        return self.texts("causes", "ol/li/div")

    def rows(self, part):
        """The rows that the script is given: `addresses`, `faults`, `members` or `events`."""
        table = json.loads(self.root.get_element_by_id("table-data").text)[part]

        def values(column):
            return [column["values"][index] for index in column["indexes"]] if "indexes" in column else column["values"]

        columns = {name: values(column) for name, column in table["columns"].items()}
        return [{name: each[row % len(each)] for name, each in columns.items()} for row in range(table["length"])]
