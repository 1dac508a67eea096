"""Takes over `{% csrf_token %}`, which every form has, to add what the form guard needs."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from scoring.forms.base import Form
from scoring.forms.token import FIELD, new_token

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    hidden = {FIELD: new_token(context["request"])}
    for form in context.flatten().values():
        if isinstance(form, Form):
            hidden |= form.as_shown()
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden.items())
    return SafeString(CsrfTokenNode().render(context) + inputs)
