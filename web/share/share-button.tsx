import { Share2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../ui/button.tsx';
import { ShareDialog } from './share-dialog.tsx';

export function ShareButton() {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={Share2} onClick={() => setIsOpen(true)}>
        Share
      </Button>
      {isOpen && <ShareDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
