from django import forms

from leagues.importing.reader import sheets_in
from leagues.importing.rows import LARGEST_FILE, Sheet, Unreadable


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Spreadsheet",
        help_text="CSV, TSV or xlsx, up to 10 MB. You see a preview before anything is added.",
        max_length=255,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )

    def clean_file(self) -> tuple[str, list[Sheet]]:
        file = self.cleaned_data["file"]
        try:
            return file.name, sheets_in(file.read(LARGEST_FILE + 1))
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
