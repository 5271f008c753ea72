from django.contrib.auth.views import LogoutView
from django.urls import path

from gmtools.accounts.views import account, leaving, reset, sign_in, sign_up

urlpatterns = [
    path("", account.account, name="account"),
    path("setup/<slug:code>/", sign_up.setup, name="setup"),
    path("invitation/<slug:code>/", sign_up.invitation, name="invitation"),
    path("sign-up/", sign_up.sign_up, name="sign-up"),
    path("login/", sign_in.sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", account.change_password, name="password-change"),
    path("email/", account.change_email, name="email-change"),
    path("reset/", reset.AskForLink.as_view(), name="password-reset"),
    path(
        "reset/<slug:uidb64>/<slug:token>/", reset.ChoosePassword.as_view(), name="password-choose"
    ),
    path("download/", leaving.download_data, name="account-download"),
    path("delete/", leaving.delete, name="account-delete"),
    path("tokens/", account.create_token, name="token-create"),
    path("tokens/<slug:token_id>/revoke/", account.revoke_token, name="token-revoke"),
    path("invitations/", account.invite, name="invitation-create"),
    path("invitations/withdraw/", account.withdraw_invitations, name="invitations-withdraw"),
]
