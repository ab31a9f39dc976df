// The real Worker, wrapped so that tests can move its clock, count its D1 use and make its storage fail.
import worker, { StreamHub as RealHub } from '#functions/index.ts';

const state = { offset: undefined, failing: null, usage: { calls: 0, rowsRead: 0, rowsWritten: 0, statements: [] } };

function countCall(name) {
  if (state.usage.services) state.usage.services[name] = (state.usage.services[name] ?? 0) + 1;
}

function maybeFail(binding, detail = '') {
  const fault = state.failing;
  if (!fault || fault.binding !== binding || !detail.includes(fault.match ?? '')) return;
  if (fault.skip-- > 0) return;
  if (--fault.times <= 0) state.failing = null;
  throw new Error(`Injected ${binding} failure`);
}

function meteredD1(db) {
  const count = (sql, { meta }) => {
    state.usage.rowsRead += meta.rows_read;
    state.usage.rowsWritten += meta.rows_written;
    if (state.usage.statements.length < 2000)
      state.usage.statements.push({ sql, read: meta.rows_read, written: meta.rows_written, ms: meta.duration });
  };
  const run = async (wrapped) => {
    maybeFail('DB', wrapped.map(({ sql }) => sql).join('\n'));
    state.usage.calls++;
    const results = await db.batch(wrapped.map(({ real }) => real));
    for (const [index, result] of results.entries()) count(wrapped[index].sql, result);
    return results;
  };
  const wrap = (sql, real) => {
    const all = async () => (await run([{ sql, real }]))[0];
    return {
      sql,
      real,
      bind: (...values) => wrap(sql, real.bind(...values)),
      all,
      run: all,
      // raw() gives no counts, so while measuring, a read is run a second time for them.
      async raw() {
        maybeFail('DB', sql);
        if (state.measuring && !/^\s*(select|with)/i.test(sql)) return (await all()).results.map(Object.values);
        if (state.measuring) await all();
        else state.usage.calls++;
        return real.raw();
      },
    };
  };
  return { prepare: (sql) => wrap(sql, db.prepare(sql)), batch: run };
}

const fallible = (name, binding) =>
  new Proxy(binding, {
    get:
      (target, method) =>
      async (...args) => {
        maybeFail(name, String(method));
        countCall(`${name}.${String(method)}`);
        return target[method](...args);
      },
  });

function testEnv(env) {
  return {
    ...env,
    CLOCK_OFFSET_MS: state.offset ?? env.CLOCK_OFFSET_MS,
    DB: meteredD1(env.DB),
    CACHE: fallible('CACHE', env.CACHE),
    FILES: fallible('FILES', env.FILES),
    HUB: {
      getByName(name) {
        maybeFail('HUB');
        countCall('HUB');
        return env.HUB.getByName(name);
      },
    },
  };
}

export class StreamHub extends RealHub {
  constructor(ctx, env) {
    super(
      ctx,
      Object.defineProperty({ ...env }, 'CLOCK_OFFSET_MS', { get: () => state.offset ?? env.CLOCK_OFFSET_MS }),
    );
  }
}

/** Many requests in one, for tests that send thousands: the way into workerd costs more than most routes do. */
async function answerEach(request, env, ctx) {
  const { headers, requests } = await request.json();
  // Locally, asking the rate limiter is a round trip too.
  const unlimited = { ...env, MEMBER_LIMIT: { limit: async () => ({ success: true }) } };
  const answers = [];
  for (const { method, path, body } of requests) {
    const response = await worker.fetch(
      new Request(new URL(path, request.url), { method, headers, body }),
      unlimited,
      ctx,
    );
    const isEndless = response.headers.get('Content-Type')?.startsWith('text/event-stream');
    const text = isEndless ? await response.body.cancel() : await response.text().catch(() => 'inside Watchfloor');
    answers.push({
      status: response.status,
      isFault: response.status === 500 || !!text?.includes('inside Watchfloor'),
    });
  }
  return Response.json(answers);
}

export default {
  async fetch(request, env, ctx) {
    if (new URL(request.url).pathname === '/api/_test/each') return answerEach(request, testEnv(env), ctx);
    if (new URL(request.url).pathname !== '/api/_test') return worker.fetch(request, testEnv(env), ctx);
    const before = Response.json(state.usage);
    Object.assign(state, await request.json());
    return before;
  },
  scheduled: (event, env, ctx) => worker.scheduled(event, testEnv(env), ctx),
};
