import { isObject, parseJson } from '../text/json.ts';
import { UserError } from '../user-error.ts';
import { eventSchema } from './events.ts';
import { type CaptureRecord, FORMAT_NAME, FORMAT_VERSION } from './format.ts';
import { type CaptureHeader, headerSchema } from './header.ts';

const NOT_BASE64 = /[^\w+/=]|_|=[^=]/;

export const notACapture = (): UserError =>
  new UserError(`This is not a stdioscope capture, which is UTF-8 text that starts with {"format":"${FORMAT_NAME}".`);

export function parseHeader(line: string): CaptureHeader {
  const value = parseJson(line);
  if (!isObject(value) || value['format'] !== FORMAT_NAME) throw notACapture();
  const version = value['version'];
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new UserError(
      `This capture has format version ${version}, and this stdioscope reads up to version ${FORMAT_VERSION}. Upgrade stdioscope to open it.`,
    );
  }
  const { data, error } = headerSchema.safeParse(value);
  if (data) return data;
  throw new UserError(`The capture's header has an invalid "${error.issues[0]?.path.join('.')}" field.`);
}

/** Undefined when the line is damaged. An event that this version does not know still says that time has passed. */
export function parseRecord(line: string): CaptureRecord | undefined {
  const value = parseJson(line);
  if (!isObject(value)) return undefined;
  const { t, stream, text, base64, event } = value;
  if (typeof t !== 'number' || !Number.isFinite(t)) return undefined;
  if (typeof event === 'string') return { t, ...(eventSchema.safeParse(value).data ?? { event: 'tick' }) };
  if (stream !== 'stdout' && stream !== 'stdin' && stream !== 'stderr') return undefined;
  if (typeof text === 'string') return { t, stream, text };
  if (typeof base64 === 'string' && base64.length % 4 !== 1 && !NOT_BASE64.test(base64)) return { t, stream, base64 };
  return undefined;
}
