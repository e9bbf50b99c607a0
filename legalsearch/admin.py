from django.contrib import admin
from django.utils.translation import gettext_lazy as _

admin.site.site_header = _("The librarian’s desk")
admin.site.site_title = "legalsearch"
admin.site.index_title = _("What would you like to do?")
# It lists database tables. The home page leads to the same pages, by task.
admin.site.enable_nav_sidebar = False
