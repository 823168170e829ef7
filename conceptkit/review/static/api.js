// Requests to the server that gave us this page.

export let token = new URLSearchParams(location.search).get("token");

export class Refusal extends Error {
  name = "Refusal";

  constructor(status, detail) {
    super(typeof detail === "string" ? detail : `The server could not do this (status ${status}).`);
    this.status = status;
  }
}

export async function request(method, path, query = {}, body = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  const response = await fetch(`/api/${path}?${new URLSearchParams(given)}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Refusal(0, `The server does not answer. If it has stopped, start it again with --port ${location.port}.`);
  });
  if (response.status === 401) throw new Refusal(401, "The server was started again. Open the new address that it printed.");
  if (!response.ok) throw new Refusal(response.status, (await response.json().catch(() => ({}))).detail);
  if (response.status === 204) return null;
  return response.headers.get("Content-Type").startsWith("image/") ? response.blob() : response.json();
}

/** Carry on with the token of a server that was started again. */
export function useToken(fresh) {
  token = fresh;
  history.replaceState(null, "", `?token=${token}${location.hash}`);
}

// Opening the new address in another tab is enough: it tells the tabs that are still open on this port.
const tabs = new BroadcastChannel("token");
tabs.onmessage = ({ data }) => useToken(data);
tabs.postMessage(token);
