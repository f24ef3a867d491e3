const element = id => document.getElementById(id);

// The map on a canvas: its textures, its view and its live tables. Points are in the map's pixels.
class MapCanvas {
    constructor(canvas, info) {
        this.info = info;
        this.gl = canvas.getContext("webgl2", {antialias: false, depth: false, preserveDrawingBuffer: true});
        if (!this.gl) throw new Error("This browser has no WebGL 2.");
        // The point at the canvas's top left, and the screen pixels in one of the map's.
        this.view = {x: 0, y: 0, zoom: 1};
        this.textures = new Map();
        this.tables = new Map();
    }

    async load(shader, files) {
        const gl = this.gl;
        this.program = this.link(shader);
        this.reader = gl.createFramebuffer();
        gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
        const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
        for (const [name, file] of Object.entries(files)) {
            if (Math.max(file.width, file.height) > limit)
                throw new Error(`The map's textures are too large here. Export it with --max-texture ${limit}.`);
            await this.upload(name, file);
        }
        if (gl.getError() !== gl.NO_ERROR) throw new Error("The map does not fit in this device's memory.");
    }

    link(fragment) {
        const gl = this.gl, program = gl.createProgram();
        const vertex = `#version 300 es
            uniform vec4 corners;
            out vec2 tile_uv;
            void main() {
                tile_uv = vec2(gl_VertexID % 2, gl_VertexID / 2);
                gl_Position = vec4(corners[gl_VertexID % 2 * 2], corners[gl_VertexID / 2 * 2 + 1], 0.0, 1.0);
            }`;
        for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
            const shader = gl.createShader(kind);
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
        gl.useProgram(program);
        return program;
    }

    // Textures come as bytes, not as pictures, which a browser may colour-manage. Each band of rows is deflated, with
    // every row after its first as the difference from the one above.
    async upload(name, {width, height, channels, bands}) {
        const gl = this.gl, texture = gl.createTexture(), pitch = width * channels;
        const [storage, format] = {1: [gl.R8, gl.RED], 3: [gl.RGB8, gl.RGB], 4: [gl.RGBA8, gl.RGBA]}[channels];
        const table = Object.values(this.info.tables).includes(name) ? new Uint8Array(pitch * height) : null;
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texStorage2D(gl.TEXTURE_2D, 1, storage, width, height);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
        let top = 0;
        for (const band of bands) {
            const text = atob(band), packed = new Uint8Array(text.length);
            for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
            const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate-raw"));
            const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
            for (let i = pitch; i < bytes.length; i++) bytes[i] += bytes[i - pitch];
            gl.bindTexture(gl.TEXTURE_2D, texture);
            gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, bytes.length / pitch, format, gl.UNSIGNED_BYTE, bytes);
            table?.set(bytes, top * pitch);
            top += bytes.length / pitch;
        }
        this.textures.set(name, texture);
        if (table) this.tables.set(name, {bytes: table, width, channels, format});
    }

    draw() {
        const {gl, info, view} = this, {width, height} = gl.canvas;
        const uniform = name => gl.getUniformLocation(this.program, name);
        gl.viewport(0, 0, width, height);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.enable(gl.BLEND);
        gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ZERO, gl.ONE, gl.ZERO);
        const [left, top] = [Math.round(view.x * view.zoom), Math.round(view.y * view.zoom)];
        const across = x => 2 * (x * view.zoom - left) / width - 1, down = y => 1 - 2 * (y * view.zoom - top) / height;
        const firstCopy = info.wrap ? Math.floor(left / view.zoom / info.width) : 0;
        const lastCopy = info.wrap ? Math.floor((left + width) / view.zoom / info.width) : 0;
        for (const tile of info.tiles) {
            Object.entries({...info.tables, ...tile.textures}).forEach(([name, file], unit) => {
                gl.activeTexture(gl.TEXTURE0 + unit);
                gl.bindTexture(gl.TEXTURE_2D, this.textures.get(file));
                gl.uniform1i(uniform(name), unit);
            });
            gl.uniform4fv(uniform("frame"), tile.frame);
            for (let copy = firstCopy; copy <= lastCopy; copy++) {
                // Only the part in view, since a huge quad's coordinates lose precision.
                const shift = copy * info.width, [x, y, w, h] = tile.area;
                const x0 = Math.max(x, Math.floor(left / view.zoom) - shift);
                const y0 = Math.max(y, Math.floor(top / view.zoom));
                const x1 = Math.min(x + w, Math.ceil((left + width) / view.zoom) - shift);
                const y1 = Math.min(y + h, Math.ceil((top + height) / view.zoom));
                if (x0 >= x1 || y0 >= y1) continue;
                gl.uniform4f(uniform("area"), x0, y0, x1 - x0, y1 - y0);
                gl.uniform4f(uniform("corners"), across(x0 + shift), down(y0), across(x1 + shift), down(y1));
                gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
            }
        }
    }

    // The ids within `reach` of a point, as far as its tile has them, each with its offset from the point.
    idsAround(x, y, reach) {
        const {gl, info} = this;
        x = Math.floor(x) - (info.wrap ? Math.floor(x / info.width) * info.width : 0);
        y = Math.floor(y);
        const tile = info.tiles.find(({area: [x0, y0, w, h]}) => x >= x0 && y >= y0 && x < x0 + w && y < y0 + h);
        if (!tile) return [];
        x -= tile.frame[0];
        y -= tile.frame[1];
        const left = Math.max(x - reach, 0), width = Math.min(x + reach + 1, tile.frame[2]) - left;
        const top = Math.max(y - reach, 0), height = Math.min(y + reach + 1, tile.frame[3]) - top;
        const texels = new Uint32Array(width * height), lookup = this.textures.get(tile.textures.lookup);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.reader);
        gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, lookup, 0);
        gl.readPixels(left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels.buffer));
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
        return Array.from(texels, (texel, i) =>
            ({id: texel & 0xffffff, dx: left + i % width - x, dy: top + Math.floor(i / width) - y}));
    }

    provinceAt(x, y) {
        return this.idsAround(x, y, 0)[0]?.id ?? 0;
    }

    regionOf(id) {
        const [low, high] = this.read("regionmap", id);
        return low + 256 * high;
    }

    // Land and wasteland can be.
    canBeHeld(id) {
        return id !== 0 && [0, 3].includes(this.read("regionmap", id)[2]);
    }

    setRegion(id, region) {
        if (this.canBeHeld(id)) this.write("regionmap", id, [region & 255, region >> 8]);
    }

    setColor(id, color) {
        this.write("colormap", id, color);
    }

    clearColor(id) {
        this.setColor(id, this.read("baked", id + this.info.table_width * this.info.table_rows));
    }

    setStripes(id, color) {
        this.write("stripemap", id, color ? [...color, 255] : [0, 0, 0, 0]);
    }

    setRegionColor(region, color) {
        this.write("regioncolors", region, color);
    }

    read(table, index) {
        const {bytes, channels} = this.tables.get(this.info.tables[table]);
        return bytes.subarray(index * channels, (index + 1) * channels);
    }

    write(table, index, values) {
        const gl = this.gl, file = this.info.tables[table], {width, format} = this.tables.get(file);
        const texel = this.read(table, index), x = index % width, y = Math.floor(index / width);
        texel.set(values);
        gl.bindTexture(gl.TEXTURE_2D, this.textures.get(file));
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, 1, 1, format, gl.UNSIGNED_BYTE, texel);
    }
}
