"""How much a file, or the library, may hold. docs/loading.md states the same figures."""

MEGABYTE = 1_000_000

LARGEST_FILE = 100 * MEGABYTE  # JSON Lines and ZIP files on disk are read in pieces, and exempt
LONGEST_TEXT = 20_000_000  # characters in one document, or in one line of JSON
GREATEST_EXPANSION = 100  # of a ZIP or gzip file that unpacks to more than LARGEST_FILE
MOST_ZIP_MEMBERS = 100_000
MOST_TAGS = 4_000_000
MOST_CELLS = 5_000_000
MOST_PDF_PAGES = 5_000
PDF_MEMORY = 1_000 * MEGABYTE
PDF_SECONDS = 120  # of processor time, besides Tesseract's
LARGEST_DOWNLOAD = 2_000 * MEGABYTE
MOST_COLLECTIONS = 500  # Each has an index of its own.
