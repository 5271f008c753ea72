from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.utils.translation import gettext_lazy as _

from gmtools.accounts.models import User


class SignUpForm(forms.Form):
    username = UsernameField(
        label=_("User name"),
        max_length=40,
        validators=[User.username_validator],
        widget=forms.TextInput({"autofocus": True}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> Any:
        username = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("That user name is taken."))
        return username

    def save(self) -> User:
        return User.objects.create_user(**self.cleaned_data)
