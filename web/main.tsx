import './theme/theme.css';
import './theme/base.css';
import { createRoot } from 'react-dom/client';
import { embeddedCapture, isServed } from './shell/origin.ts';
import { ServedApp } from './shell/served-app.tsx';
import { Toasts } from './ui/toasts.tsx';

/** The page analyses a capture itself only when it has no backend, so only then is the analysis set up. */
async function app() {
  if (isServed) return <ServedApp />;
  const { OfflineApp } = await import('./shell/offline-app.tsx');
  return <OfflineApp embedded={embeddedCapture} />;
}

void app().then((chosen) =>
  createRoot(document.getElementById('root') ?? document.body).render(
    <>
      {chosen}
      <Toasts />
    </>,
  ),
);
