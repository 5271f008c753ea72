"""A forgotten password, replaced through a link from a mail or from `gmtools reset-password`."""

from typing import Any

from axes.utils import reset as lift_lock_out
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from gmtools.accounts import passwords
from gmtools.accounts.forms import NewPasswordForm, ResetRequestForm
from gmtools.accounts.models import PASSWORD_BACKEND


class AskForLink(auth_views.PasswordResetView):
    form_class = ResetRequestForm
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, sends_mail=settings.MAIL_CONFIGURED)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.MAIL_CONFIGURED:
            return self.form_invalid(form)
        # The link never takes its host from the request, which anyone can write.
        self.extra_email_context = {"site_url": settings.PUBLIC_URL}
        messages.success(self.request, _("If an account has that address, a link is on its way."))
        return super().form_valid(form)


class ChoosePassword(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm  # type: ignore[assignment]
    template_name = "accounts/choose_password.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        lift_lock_out(username=form.user.folded_name)
        messages.success(self.request, passwords.CHANGED)
        return response
