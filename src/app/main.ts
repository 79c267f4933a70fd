// Two programs share this page. Each is bundled by itself: see vite.config.ts.
if (new URLSearchParams(location.search).has("embed")) void import("./embed/main.tsx");
else void import("./shell/main.tsx");
