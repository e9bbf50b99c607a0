from django import template

from dialogue.guidance.models import DEFAULT_PROFILE, Profile

register = template.Library()


@register.simple_tag
def profile_choices(chosen: str) -> list[tuple[Profile, bool]]:
    profiles = list(Profile.objects.all())
    key = chosen if any(one.key == chosen for one in profiles) else DEFAULT_PROFILE
    return [(one, one.key == key) for one in profiles]
