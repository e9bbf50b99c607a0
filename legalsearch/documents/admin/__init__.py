"""The librarian's pages for collections and documents."""

from legalsearch.documents.admin.collections import CollectionAdmin
from legalsearch.documents.admin.documents import DocumentAdmin

__all__ = ["CollectionAdmin", "DocumentAdmin"]
