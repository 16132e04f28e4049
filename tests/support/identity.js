import { randomUUID } from 'node:crypto';
import http from 'node:http';
import Provider from 'oidc-provider';
import saml from 'samlify';
import { listen, makeCertificate } from './browser.js';

export const providerColour = 0xc0f0ff;
export const page = (colour, body) => `<!doctype html><meta charset="utf-8"><body style="margin: 0; height: 100vh; background: #${colour.toString(16)}">${body}`;
export const formOf = async (request) => Object.fromEntries(new URLSearchParams(String(Buffer.concat(await request.toArray()))));

const signInForm = page(providerColour, '<form method="post"><input name="user" autofocus><input name="password" type="password"><button>Sign in</button></form>');
const isAda = ({ user, password }) => user === 'ada' && password === 'planted-password';

/** A site whose `handle` gives HTML, or else answers by itself. `host` is 127.0.0.1 or localhost, which are two sites. */
export async function startApp(t, host, handle) {
  const server = http.createServer(async (request, response) => {
    const html = await handle(new URL(request.url, 'http://site'), request, response);
    if (typeof html === 'string') response.setHeader('content-type', 'text/html').end(html);
  });
  return `http://${(await listen(t, server)).replace('127.0.0.1', host)}`;
}

/** A site that signs in through oidc-provider on another site: #redirect in the page, and #popup in a popup. */
export async function startOpenId(t, welcome, home) {
  const client = { client_id: 'shop', client_secret: 'shop-secret', token_endpoint_auth_method: 'client_secret_post' };
  const state = randomUUID();
  const issuer = await startApp(t, 'localhost', async ({ pathname }, request, response) => {
    if (!pathname.startsWith('/interaction/')) return void provider.callback()(request, response);
    if (request.method !== 'POST' || !isAda(await formOf(request))) return signInForm;
    const grant = new provider.Grant({ accountId: 'ada', clientId: 'shop' });
    grant.addOIDCScope('openid');
    await provider.interactionFinished(request, response, { login: { accountId: 'ada' }, consent: { grantId: await grant.save() } });
  });
  const site = await startApp(t, '127.0.0.1', async ({ pathname, searchParams }, request, response) => {
    const order = { client_id: 'shop', redirect_uri: `${site}/callback` };
    if (pathname === '/welcome') return welcome(request.headers.cookie?.match(/user=(\w+)/)[1]);
    if (pathname !== '/callback') {
      const url = `${issuer}/auth?${new URLSearchParams({ ...order, scope: 'openid', response_type: 'code', state })}`;
      return home(`<a id="redirect" href="${url}">Sign in here</a><p><button id="popup" onclick="window.open('${url}', '', 'width=500,height=400')">In a popup</button>`);
    }
    const body = new URLSearchParams({ ...order, client_secret: client.client_secret, grant_type: 'authorization_code', code: searchParams.get('code') });
    const { id_token: token } = await (await fetch(`${issuer.replace('localhost', '127.0.0.1')}/token`, { method: 'POST', body })).json();
    if (searchParams.get('state') === state) response.setHeader('set-cookie', `user=${JSON.parse(Buffer.from(token.split('.')[1], 'base64url')).sub}`);
    return '<script>(opener ?? window).location = "/welcome"; if (opener) close()</script>';
  });
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${site}/callback`] }],
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => false },
    cookies: { keys: [randomUUID()] },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  });
  return site;
}

/** A site that signs in through samlify on another site, and checks the signed answer. */
export async function startSaml(t, welcome, home) {
  saml.setSchemaValidator({ validate: async () => 'Both sides are samlify' });
  const { redirect, post } = saml.Constants.namespace.binding;
  const { key, cert } = await makeCertificate(t);
  const providerUrl = await startApp(t, 'localhost', async ({ searchParams }, request) => {
    if (request.method !== 'POST' || !isAda(await formOf(request))) return signInForm;
    const asked = await provider.parseLoginRequest(service, 'redirect', { query: Object.fromEntries(searchParams) });
    const { context, entityEndpoint } = await provider.createLoginResponse(service, asked, 'post', { email: 'ada' });
    return `<form method="post" action="${entityEndpoint}"><input type="hidden" name="SAMLResponse" value="${context}"></form><script>document.forms[0].submit()</script>`;
  });
  const site = await startApp(t, '127.0.0.1', async (_, request) => {
    if (request.method !== 'POST') return home(`<a id="redirect" href="${service.createLoginRequest(provider, 'redirect').context}">Sign in here</a>`);
    return welcome((await service.parseLoginResponse(provider, 'post', { body: await formOf(request) })).extract.nameID);
  });
  const endpoint = [{ Binding: redirect, Location: `${providerUrl}/sso` }];
  const provider = saml.IdentityProvider({ entityID: providerUrl, privateKey: key, signingCert: cert, singleSignOnService: endpoint, singleLogoutService: endpoint });
  const service = saml.ServiceProvider({ entityID: site, assertionConsumerService: [{ Binding: post, Location: `${site}/welcome` }] });
  return site;
}
