import './theme/theme.css';
import './theme/base.css';
import { createRoot } from 'react-dom/client';
import { Toasts } from './ui/toasts.tsx';

createRoot(document.getElementById('root') ?? document.body).render(<Toasts />);
