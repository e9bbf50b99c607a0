from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from legalsearch.responses import bare_refusal, is_api

_CAUSES = {
    404: "The API has no such path. /api/docs lists its calls.",
    405: "This path does not take that method. The Allow header lists those that it takes.",
}


class JsonErrorMiddleware(MiddlewareMixin):
    """Rewrites the refusals that Django gives before or around an API view."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        status = response.status_code
        if status < 400 or not is_api(request) or "json" in response["Content-Type"]:
            return response
        refusal = bare_refusal(request, _CAUSES.get(status, response.reason_phrase), status)
        if "Allow" in response:
            refusal["Allow"] = response["Allow"]
        return refusal
