import { documentText } from '#core/feeds/document.ts';
import type { OutboundRequest, OutboundResponse } from '#cron/outbound/client.ts';
import { expectOk } from '#cron/outbound/refusal.ts';
import { credentialsFor } from './credentials.ts';
import type { SourceRun } from './kind.ts';

export async function answerText(response: OutboundResponse, now: number, statusError?: string): Promise<string> {
  const bytes = await (await expectOk(response, now, statusError)).bytes();
  return documentText(bytes, response.headers.get('Content-Type'));
}

/** One answer as text, for kinds that make several requests. It carries the source's key if it goes to the source's own host. */
export async function fetchText(run: SourceRun, request: OutboundRequest): Promise<string> {
  const response = await run.context.outbound({
    ...(await credentialsFor(run, request.url)),
    ...request,
  });
  return answerText(response, run.now);
}
