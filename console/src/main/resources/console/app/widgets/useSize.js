import { useLayoutEffect, useState } from '../view.js';

/** @returns {{width: number, height: number}} an element's size with its scroll bars, kept current */
export function useSize(/** @type {{current: HTMLElement}} */ ref) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    const measure = () => setSize({ width: element.offsetWidth, height: element.offsetHeight });
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element, { box: 'border-box' });
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
