"""The formats in which a result can be written."""

from tiewise.model.enums import Word


class Format(Word):
    """A format of output. The values are those of `--format`."""

    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"
    TRF = "trf"


PLAIN_FORMATS = (Format.TEXT, Format.JSON)
TABLE_FORMATS = (*PLAIN_FORMATS, Format.CSV, Format.XLSX, Format.HTML)
STANDINGS_FORMATS = (*TABLE_FORMATS, Format.TRF)
MEDIA_TYPES = {
    Format.TEXT: "text/plain; charset=utf-8",
    Format.JSON: "application/json",
    Format.CSV: "text/csv; charset=utf-8",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.HTML: "text/html; charset=utf-8",
    Format.TRF: "application/octet-stream",
}
