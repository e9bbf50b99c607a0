from django.db import models


class Block(models.Model):
    """The citation keys of a run of rows, as one array: a process reads them all in an instant."""

    number = models.BigIntegerField(primary_key=True)
    stamp = models.BigIntegerField()  # a hash of the entries
    entries = models.BinaryField()

    def __str__(self) -> str:
        return f"block {self.number}"
