import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// Each build empties dist and copies public/ into it, which restores the .gitkeep that go:embed needs.
export default defineConfig({
  plugins: [react()],
  build: { assetsInlineLimit: 0, cssCodeSplit: false, chunkSizeWarningLimit: 1000, reportCompressedSize: false, license: true },
});
