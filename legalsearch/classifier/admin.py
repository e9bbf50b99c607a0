from django.contrib import admin

from legalsearch.admin_pages import PagesAdmin
from legalsearch.classifier.models import Classifier, Proposal


@admin.register(Classifier)
class ClassifierAdmin(PagesAdmin):
    pages = [("", "pages.overview.page", "classifier_classifier_changelist")]


@admin.register(Proposal)
class ProposalAdmin(PagesAdmin):
    pages = [("", "pages.queue.page", "classifier_proposal_changelist")]
