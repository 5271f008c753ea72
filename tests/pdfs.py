"""Reads text and positions back from a PDF, with libraries that had no part in writing it."""

import io

import pdfplumber
import pypdf
import pypdfium2
import pypdfium2.raw as pdfium


def page_texts(pdf):
    """Each page as a person copies it from a viewer: in reading order, on one line."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def pages_of(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


def words_of(pdf, page=0):
    return pages_of(pdf)[page].extract_words(x_tolerance=1.5, y_tolerance=1)


def word(pdf, text, page=0):
    (found,) = [one for one in words_of(pdf, page) if one["text"] == text]
    return found


def fields_of(pdf):
    fields = pypdf.PdfReader(io.BytesIO(pdf), strict=True).get_fields() or {}
    return {name: field.get("/V") for name, field in fields.items()}


def picture_of(pdf, page=0, scale=1):
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return document[page].render(scale=scale).to_pil()


def picture_sizes(pdf):
    return [image["srcsize"] for page in pages_of(pdf) for image in page.images]


def overlapping_words(pdf):
    """Pairs of words printed over one another. Each is taken as the middle half of its height."""
    clashes = []
    for page in pages_of(pdf):
        words = page.extract_words(x_tolerance=1.5, y_tolerance=1, use_text_flow=True)
        for index, one in enumerate(words):
            for other in words[:index]:
                across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                if across > 0.5 and down > (one["height"] + other["height"]) / 4:
                    clashes.append((one["text"], other["text"]))
    return clashes


def outside_margins(pdf, margin=28):
    return [
        character["text"]
        for page in pages_of(pdf)
        for character in page.chars
        if min(character["x0"], character["top"]) < margin
        or min(page.width - character["x1"], page.height - character["bottom"]) < margin
    ]


def filled_in(pdf, typed):
    """Clicks each named field of the first page in PDFium (Chrome's viewer), types over it, and
    saves the file. A tick box takes no text."""
    widgets = [one.get_object() for one in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].annotations]
    corners = {one["/T"]: one["/Rect"] for one in widgets if "/T" in one}
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    form, page = document.formenv, document[0]
    for name, text in typed.items():
        left, bottom, right, top = corners[name]
        for event in (pdfium.FORM_OnMouseMove, pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
            event(form, page, 0, (left + right) / 2, (bottom + top) / 2)
        pdfium.FORM_SelectAllText(form, page)
        for character in text:
            pdfium.FORM_OnChar(form, page, ord(character), 0)
    pdfium.FORM_ForceToKillFocus(form)
    document.save(saved := io.BytesIO())
    return saved.getvalue()
