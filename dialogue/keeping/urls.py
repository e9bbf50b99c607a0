from django.urls import path, re_path

from dialogue.keeping.views import accounts, alerts, folders, research

urlpatterns = [
    path("my/", research.mine, name="my-research"),
    path("my/research/<int:pk>/", research.change, name="change-research"),
    path("my/research/<int:pk>/log/", research.log, name="research-log"),
    path("research/<int:pk>/hits.csv", research.export, {"kind": "csv"}, name="hits-csv"),
    path("research/<int:pk>/hits.ris", research.export, {"kind": "ris"}, name="hits-ris"),
    path("research/<int:pk>/share/", research.share, name="share"),
    re_path(r"^shared/(?P<key>[-\w]+)/$", research.shared, name="shared"),
    path("research/<int:pk>/alert/", alerts.watch, name="watch"),
    path("my/alerts/<int:pk>/", alerts.alert, name="alert"),
    path("documents/<int:row>/save/", folders.save, name="save-document"),
    path("my/saved/<int:pk>/", folders.change_saved, name="change-saved"),
    path("my/folders/<int:pk>/", folders.folder, name="folder"),
    path("my/folders/<int:pk>/bibliography/", folders.bibliography, name="bibliography"),
    path("my/folders/<int:pk>/folder.csv", folders.export, {"kind": "csv"}, name="folder-csv"),
    path("my/folders/<int:pk>/folder.ris", folders.export, {"kind": "ris"}, name="folder-ris"),
    path("accounts/", accounts.account, name="account"),
    path("accounts/tokens/<int:pk>/revoke/", accounts.revoke, name="revoke-token"),
    path("accounts/join/<str:secret>/", accounts.join, name="join"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="change-password"),
    path("accounts/forgot/", accounts.ForgotPassword.as_view(), name="forgot-password"),
    path(
        "accounts/reset/<uidb64>/<token>/", accounts.ResetPassword.as_view(), name="reset-password"
    ),
]
