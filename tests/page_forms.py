"""Filling in a page's form and sending it, as a browser would."""

import tinyhtml5


def forms_in(response):
    """Those that post, but for the footer's Log out."""
    if not response.get("Content-Type", "").startswith("text/html") or response.status_code != 200:
        return []
    main = tinyhtml5.parse(response.text, namespace_html_elements=False).find(".//main")
    address = response.wsgi_request.get_full_path()
    found = [] if main is None else main.findall(".//form[@method='post']")
    return [PageForm(response.client, address, element) for element in found]


def open_form(client, address, button=""):
    """The first form on the page, or the one with that button."""
    return next(form for form in forms_in(client.get(address)) if form.button(button) is not None)


class PageForm:
    def __init__(self, client, address, element):
        self.client, self.address, self.element = client, element.get("action") or address, element
        self.values = {}
        for control in element.iter():
            if (name := control.get("name")) and "disabled" not in control.attrib:
                self.values.setdefault(name, []).extend(_sent_by(control))

    def button(self, words):
        buttons = self.element.iter("button")
        return next((each for each in buttons if words in "".join(each.itertext())), None)

    def send(self, words="", **typed):
        button = self.button(words)
        pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
        for value in typed.values():
            if hasattr(value, "seek"):
                value.seek(0)
        return self.client.post(self.address, self.values | pressed | typed)


def _sent_by(control):
    kind = control.get("type", "text")
    if control.tag == "textarea":
        return [control.text or ""]
    if control.tag == "select":
        options = list(control.iter("option"))
        chosen = [option for option in options if "selected" in option.attrib] or options[:1]
        return [option.get("value", "") for option in chosen]
    if control.tag != "input" or kind in ("file", "submit"):
        return []
    if kind in ("checkbox", "radio"):
        return [control.get("value", "on")] if "checked" in control.attrib else []
    return [control.get("value", "")]
