from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from gmtools.accounts import views

urlpatterns = [
    path("setup/<slug:code>/", views.setup, name="setup"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
