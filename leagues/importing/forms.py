from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.errors import Refused
from games.words import in_words
from leagues.importing.packing import PackedFile, pack
from leagues.importing.rows import LARGEST_FILE


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Spreadsheet"),
        help_text=_("CSV, TSV or xlsx, up to 10 MB. You see a preview before anything is added."),
        max_length=255,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )

    def clean_file(self) -> tuple[str, PackedFile]:
        file = self.cleaned_data["file"]
        try:
            return file.name, pack(file.read(LARGEST_FILE + 1))
        except Refused as refusal:
            raise forms.ValidationError(in_words(refusal)) from None
