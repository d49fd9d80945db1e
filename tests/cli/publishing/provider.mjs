// A mock OpenID Connect provider on loopback. It prints its address, and signs in whoever the
// request's `X-Email` header names. `/token?code=EMAIL` gives a script its token.

import { generateKeyPairSync, sign } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const LIFETIME_SECONDS = 3600;
const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
let issuer = "";

/** @param {object} value */
function encoded(value) {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}

/** @param {string | null} email */
function idToken(email) {
  const exp = Math.floor(Date.now() / 1000) + LIFETIME_SECONDS;
  const claims = { iss: issuer, aud: "incidents", sub: email, email, email_verified: true, exp };
  const signed = `${encoded({ alg: "RS256" })}.${encoded(claims)}`;
  return `${signed}.${sign("sha256", Buffer.from(signed), keys.privateKey).toString("base64url")}`;
}

/**
 * @param {URL} url
 * @param {URLSearchParams} form
 */
function answer(url, form) {
  if (url.pathname === "/keys") {
    return { keys: [keys.publicKey.export({ format: "jwk" })] };
  }
  if (url.pathname === "/token") {
    const email = form.get("code") ?? url.searchParams.get("code");
    return { access_token: "unused", token_type: "Bearer", id_token: idToken(email) };
  }
  return {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    jwks_uri: `${issuer}/keys`,
  };
}

const server = createServer(async (request, response) => {
  const url = new URL(request.url ?? "", issuer);
  if (url.pathname === "/authorize") {
    const callback = new URL(url.searchParams.get("redirect_uri") ?? "");
    callback.searchParams.set("state", url.searchParams.get("state") ?? "");
    callback.searchParams.set("code", String(request.headers["x-email"]));
    response.writeHead(302, { location: callback.href }).end();
    return;
  }

  const form = new URLSearchParams(await text(request));
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify(answer(url, form)));
});

server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  issuer = `http://127.0.0.1:${port}`;
  console.log(issuer);
});
