import { CircleCheck, CircleDashed, CircleX, Info, TriangleAlert } from 'lucide-react';
import './tone-icon.css';

const ICONS = { neutral: CircleDashed, info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleX };

/** Every severity is a tone. */
export type Tone = keyof typeof ICONS;

/** Each tone has its own shape, so that colour is never the only signal. */
export function ToneIcon({ tone, label }: { tone: Tone; label?: string }) {
  const Icon = ICONS[tone];
  return <Icon className="tone-icon" data-tone={tone} {...(label && { role: 'img', 'aria-label': label })} />;
}
