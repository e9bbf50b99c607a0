from django.contrib import admin

from legalsearch.admin_pages import PagesAdmin
from legalsearch.taxonomy.models import Taxonomy, Vetting


@admin.register(Taxonomy)
class TaxonomyAdmin(PagesAdmin):
    pages = [
        ("", "pages.proposals.collections", "taxonomy_taxonomy_changelist"),
        ("<int:number>/", "pages.proposals.tree", "taxonomy_tree"),
        ("topic/<int:number>/", "pages.proposals.topic", "taxonomy_topic"),
    ]


@admin.register(Vetting)
class VettingAdmin(PagesAdmin):
    pages = [("", "pages.vetting.findings", "taxonomy_vetting_changelist")]
