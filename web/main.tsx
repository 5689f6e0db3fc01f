import { render } from "preact";
import "./theme.css";
import { startEngine } from "./engine/client.ts";
import { App } from "./views/shell/App.tsx";

startEngine();
render(<App />, document.getElementById("app") ?? document.body);
