from django import forms
from django.utils.translation import gettext_lazy as _

from games.words import in_words
from leagues.importing.encodings import Undecodable
from leagues.importing.reader import sheets_in
from leagues.importing.rows import LARGEST_FILE, Unreadable, Worksheet


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Spreadsheet"),
        help_text=_("CSV, TSV or xlsx, up to 10 MB. You see a preview before anything is added."),
        max_length=255,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )

    def clean_file(self) -> tuple[str, list[Worksheet], bytes, str]:
        """Its name, and either a workbook's sheets or delimited text with its encoding."""
        file = self.cleaned_data["file"]
        content = file.read(LARGEST_FILE + 1)
        try:
            sheets = sheets_in(content)
        except Undecodable as error:
            return file.name, [], content, error.encoding
        except Unreadable as error:
            raise forms.ValidationError(in_words(error)) from None
        if sheets and sheets[0].delimited:
            return file.name, [], content, sheets[0].encoding
        return file.name, sheets, b"", ""
