// oxlint-disable-next-line import/no-unassigned-import -- it must run before any schema is made
import './without-eval.ts';
import './theme/theme.css';
import './theme/base.css';
import { createRoot } from 'react-dom/client';
import { embeddedCapture, isServed } from './shell/origin.ts';
import { OfflineApp } from './shell/offline-app.tsx';
import { ServedApp } from './shell/served-app.tsx';
import { Toasts } from './ui/toasts.tsx';

createRoot(document.getElementById('root') ?? document.body).render(
  <>
    {isServed ? <ServedApp /> : <OfflineApp embedded={embeddedCapture} />}
    <Toasts />
  </>,
);
