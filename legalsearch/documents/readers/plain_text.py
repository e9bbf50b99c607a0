from legalsearch.documents.readers.base import Entries, Options, SourceFile
from legalsearch.documents.readers.captions import record_of_file
from legalsearch.documents.readers.decoding import decode


def read(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    lines = decode(content).removesuffix("\x1a").replace("\xa0", " ").splitlines()
    yield record_of_file(file, content, "\n".join(line.rstrip() for line in lines))
