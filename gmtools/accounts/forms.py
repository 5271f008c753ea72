from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm, UsernameField
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gmtools.accounts import passwords
from gmtools.accounts.models import NAME_TAKEN, User


def _new_password(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignInForm(AuthenticationForm):
    username = UsernameField(label=_("User name"), widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not go together."),
    }


class SignUpForm(forms.Form):
    username = UsernameField(
        label=_("User name"),
        max_length=40,
        validators=[User.username_validator],
        widget=forms.TextInput({"autofocus": True}),
    )
    password = _new_password(_("Password"))

    def clean_username(self) -> Any:
        username = self.cleaned_data["username"]
        if User.objects.named(username):
            raise forms.ValidationError(NAME_TAKEN)
        return username

    def new_user(self) -> User:
        """Not yet saved."""
        user = User(username=self.cleaned_data["username"])
        user.set_password(self.cleaned_data["password"])
        return user


class _ProvenForm(forms.Form):
    """A change that a borrowed browser must not be enough for."""

    password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s", **kwargs)
        self.request = request

    def clean_password(self) -> None:
        # As a log-in, so that wrong guesses count towards the lock-out.
        name, password = self.request.user.get_username(), self.cleaned_data["password"]
        if authenticate(self.request, username=name, password=password) is None:
            raise forms.ValidationError(_("That is not your password."))


class PasswordForm(_ProvenForm):
    new_password = _new_password(_("New password"))


class EmailForm(_ProvenForm):
    field_order = ["email", "password"]
    email = forms.EmailField(label=_("Mail address"), max_length=254, required=False)


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), max_length=80)


class ResetRequestForm(PasswordResetForm):
    email = forms.EmailField(
        label=_("Mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
    )


class NewPasswordForm(forms.Form):
    new_password = _new_password(_("New password"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def save(self) -> User:
        passwords.change(self.user, self.cleaned_data["new_password"])
        return self.user
