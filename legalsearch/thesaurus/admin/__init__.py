"""The librarian's pages for the thesaurus."""

from legalsearch.thesaurus.admin.concepts import ConceptAdmin
from legalsearch.thesaurus.admin.thesauri import ColumnRuleAdmin, ThesaurusAdmin

__all__ = ["ColumnRuleAdmin", "ConceptAdmin", "ThesaurusAdmin"]
