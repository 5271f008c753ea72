from tests.access.routes.rules import (
    ANYONE,
    NOBODY,
    SIGN_IN,
    WITHOUT_TOKEN,
    Route,
    accounts,
    gms_own,
    under,
)

NEW = {"username": "newcomer", "password": "$password"}
# A seat is an invitation.
INVITED = ANYONE | dict.fromkeys(WITHOUT_TOKEN, 403)
MEMBERS = accounts(SIGN_IN)

ACCOUNTS = [
    Route("GET setup/guessed/", NOBODY),
    Route("POST setup/guessed/", NOBODY, form=NEW),
    Route("GET sign-up/", INVITED),
    Route("POST sign-up/", INVITED, form=NEW),
    Route("GET login/", ANYONE),
    Route("POST login/", ANYONE, form={"username": "Outsider", "password": "$password"}),
    Route("POST logout/", ANYONE),
    Route("GET invitation/$invitation/", ANYONE),
    Route("POST invitation/$invitation/", ANYONE, form=NEW),
    Route("GET reset/", ANYONE),
    Route("POST reset/", ANYONE, form={"email": "gm@example.org"}),
    Route("GET reset/$user/$reset/", ANYONE),
    Route("POST reset/$user/$reset/", ANYONE, form={"new_password": "$password"}),
    Route("GET", MEMBERS),
    Route("POST password/", MEMBERS, form={"password": "$password", "new_password": "$password!"}),
    Route("POST email/", MEMBERS, form={"password": "$password", "email": "gm@example.org"}),
    Route("POST tokens/", MEMBERS, form={"label": "Scripts"}),
    Route("POST tokens/$token/revoke/", gms_own(SIGN_IN)),
    Route("POST invitations/", MEMBERS),
    Route("POST invitations/withdraw/", MEMBERS),
    Route("GET download/", MEMBERS, tells=("Sunken Keep",)),  # the names of former tables too
    Route("GET delete/", MEMBERS),
    Route("POST delete/", MEMBERS, form={"password": "$password"}),
]

ROUTES = under("/accounts/", ACCOUNTS)
