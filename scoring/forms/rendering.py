from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """`{{ form }}` and `{{ field.as_field_group }}` come out in the house style."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
