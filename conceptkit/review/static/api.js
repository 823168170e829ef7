// Requests to the server that gave us this page.

const token = new URLSearchParams(location.search).get("token");

export class Refusal extends Error {
  constructor(status, detail) {
    super(typeof detail === "string" ? detail : `The server could not do this (status ${status}).`);
    this.status = status;
  }
}

export async function request(method, path, query = {}, body = undefined) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Refusal(0, "The server does not answer. Is `conceptkit review` still running?");
  });
  if (!response.ok) throw new Refusal(response.status, (await response.json().catch(() => ({}))).detail);
  if (response.status === 204) return null;
  return response.headers.get("Content-Type").startsWith("image/") ? response.blob() : response.json();
}
