"""An MCP server that is its own authorization server: server.py mcp|fastmcp PORT. Every sign-in is approved."""

import secrets
import sys
import time

from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthToken
from starlette.responses import JSONResponse

framework, port = sys.argv[1], int(sys.argv[2])
origin = f"http://127.0.0.1:{port}"
policy = {
    "client_registration_options": ClientRegistrationOptions(enabled=True, valid_scopes=["mcp"], default_scopes=["mcp"]),
    "revocation_options": RevocationOptions(enabled=True),
    "required_scopes": ["mcp"],
}


class Storage:
    """The SDK does the protocol, and leaves only the keeping of records to its user."""

    def __init__(self):
        self.clients, self.codes, self.access_tokens, self.refresh_tokens = {}, {}, {}, {}

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client):
        self.clients[client.client_id] = client

    async def authorize(self, client, params):
        code = secrets.token_hex()
        asked = params.model_dump(exclude={"state", "scopes"})
        self.codes[code] = AuthorizationCode(
            code=code, client_id=client.client_id, scopes=params.scopes or [], expires_at=time.time() + 60, **asked
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    def issue(self, client, scopes):
        access, refresh = secrets.token_hex(), secrets.token_hex()
        self.access_tokens[access] = AccessToken(token=access, client_id=client.client_id, scopes=scopes)
        self.refresh_tokens[refresh] = RefreshToken(token=refresh, client_id=client.client_id, scopes=scopes)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600, scope=" ".join(scopes))

    async def load_authorization_code(self, client, code):
        return self.codes.pop(code, None)

    async def exchange_authorization_code(self, client, code):
        return self.issue(client, code.scopes)

    async def load_refresh_token(self, client, token):
        return self.refresh_tokens.get(token)

    async def exchange_refresh_token(self, client, token, scopes):
        del self.refresh_tokens[token.token]
        return self.issue(client, scopes)

    async def load_access_token(self, token):
        return self.access_tokens.get(token)

    async def revoke_token(self, token):
        self.access_tokens.pop(token.token, None)
        self.refresh_tokens.pop(token.token, None)


if framework == "mcp":
    from mcp.server.fastmcp import FastMCP

    provider = Storage()
    auth = AuthSettings(issuer_url=origin, resource_server_url=f"{origin}/mcp", **policy)
    server = FastMCP("mcp", auth_server_provider=provider, auth=auth, host="127.0.0.1", port=port)
    run_options = {}
else:
    from fastmcp import FastMCP
    from fastmcp.server.auth.providers.in_memory import InMemoryOAuthProvider

    provider = InMemoryOAuthProvider(base_url=origin, **policy)
    server = FastMCP("fastmcp", auth=provider)
    run_options = {"show_banner": False, "host": "127.0.0.1", "port": port}


@server.tool()
def echo(message: str) -> str:
    return f"Echo: {message}"


@server.custom_route("/records/{name}", methods=["GET", "DELETE"])
async def records(request):
    """Lets a test list or clear the clients, access_tokens or refresh_tokens."""
    shelf = getattr(provider, request.path_params["name"])
    if request.method == "DELETE":
        shelf.clear()
    return JSONResponse(list(shelf))


server.run(transport="streamable-http", **run_options)
