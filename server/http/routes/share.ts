import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { UserError } from '../../core/user-error.ts';
import {
  EXPORT_FORMATS,
  FILE_ENDINGS,
  type PreviewPage,
  type Share,
  shareRequestSchema,
} from '../../core/wire/share.ts';
import type { PreparedExport } from '../../export/prepared-export.ts';
import type { Workspace } from '../workspace.ts';

/** Enough for a dialog in each of a few tabs. Each holds an index and a file. */
const KEPT_SHARES = 3;

const linesQuery = z.object({ page: z.coerce.number().int().nonnegative(), onlyChanged: z.stringbool() });
const shareParams = z.object({ share: z.string(), format: z.enum(EXPORT_FORMATS).optional() });

export function shareRoutes(api: FastifyInstance, workspace: Workspace): void {
  const shares = new Map<string, PreparedExport>();

  function keepLatest(count: number): void {
    for (const [id, prepared] of shares) {
      if (shares.size <= count) return;
      shares.delete(id);
      prepared.close();
    }
  }

  function shareOf(request: FastifyRequest): PreparedExport {
    const share = shares.get(shareParams.parse(request.params).share);
    if (!share) throw new UserError('This export is no longer held. Close the dialog and open it again.');
    return share;
  }

  api.post('/captures/:id/share', async (request, reply): Promise<Share> => {
    const options = shareRequestSchema.parse(request.body);
    const capture = await workspace.captureOf(request);
    const abandoned = new AbortController();
    reply.raw.once('close', () => abandoned.abort(new UserError('The export was cancelled.')));
    const { PreparedExport } = await import('../../export/prepared-export.ts');
    await capture.followed.caughtUp();
    const onProgress = (done: number) => capture.publish('share', done);
    const prepared = await PreparedExport.of(capture.followed, options, {
      signal: abandoned.signal,
      onProgress,
    }).finally(() => capture.publish('share', null));
    const id = randomUUID();
    shares.set(id, prepared);
    keepLatest(KEPT_SHARES);
    const { redaction, size, markdown, htmlRefusal } = prepared;
    return { id, counts: redaction.counts, bytes: size, markdown, htmlRefusal };
  });

  api.get('/shares/:share/lines', (request): PreviewPage => {
    const { page, onlyChanged } = linesQuery.parse(request.query);
    return shareOf(request).preview(page, onlyChanged);
  });

  api.get('/shares/:share/:format', (request, reply) => {
    const { format = 'capture' } = shareParams.parse(request.params);
    const contents = Readable.from(shareOf(request).contents(format), { objectMode: false });
    // The capture's own name was never redacted, so it is not used.
    return reply
      .header('content-disposition', `attachment; filename="stdioscope-shared${FILE_ENDINGS[format][0]}"`)
      .type('application/octet-stream')
      .send(contents);
  });

  api.addHook('onClose', () => keepLatest(0));
}
