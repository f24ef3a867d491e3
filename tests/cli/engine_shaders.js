// Draws an export's tiles at 1:1 as an engine would, and answers RGBA bytes in base64, from the top row.
// `files` has each texture's width, height and RGBA bytes in base64.
const decode = text => Uint8Array.from(atob(text), c => c.charCodeAt(0));
const encode = bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));

// As Bevy does: an sRGB target, a mesh's vertex outputs, and the material in group 2.
async function drawWgsl(code, bindings, info, files) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice(), format = "rgba8unorm-srgb";
    device.pushErrorScope("validation");
    const mesh = `
        struct Out { @builtin(position) clip: vec4f, @location(0) world: vec4f, @location(1) normal: vec3f,
                     @location(2) uv: vec2f }
        @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
            let uv = vec2f(f32(i % 2), f32(i / 2));
            return Out(vec4f(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), vec4f(), vec3f(), uv);
        }`;
    const pipeline = device.createRenderPipeline({
        layout: "auto", vertex: {module: device.createShaderModule({code: mesh})},
        primitive: {topology: "triangle-strip"},
        fragment: {module: device.createShaderModule({code}), entryPoint: "fragment", targets: [{format}]}});
    const size = [info.width, info.height], bytesPerRow = Math.ceil(info.width / 64) * 256;
    const target = device.createTexture({
        size, format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC});
    const commands = device.createCommandEncoder();
    const pass = commands.beginRenderPass({
        colorAttachments: [{view: target.createView(), loadOp: "clear", storeOp: "store"}]});
    pass.setPipeline(pipeline);
    for (const tile of info.tiles) {
        const resourceOf = name => {
            if (name === "area" || name === "frame") {
                const buffer = device.createBuffer({size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST});
                device.queue.writeBuffer(buffer, 0, new Float32Array(tile[name]));
                return {buffer};
            }
            const {width, height, bytes} = files[tile.textures[name] ?? info.tables[name]];
            const texture = device.createTexture({size: [width, height], format: "rgba8unorm",
                                                  usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST});
            device.queue.writeTexture({texture}, decode(bytes), {bytesPerRow: 4 * width}, [width, height]);
            return texture.createView();
        };
        const entries = bindings.map(([binding, name]) => ({binding: Number(binding), resource: resourceOf(name)}));
        pass.setBindGroup(2, device.createBindGroup({layout: pipeline.getBindGroupLayout(2), entries}));
        pass.setViewport(...tile.area, 0, 1);
        pass.draw(4);
    }
    pass.end();
    const buffer = device.createBuffer({
        size: bytesPerRow * info.height, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
    commands.copyTextureToBuffer({texture: target}, {buffer, bytesPerRow}, size);
    device.queue.submit([commands.finish()]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    await buffer.mapAsync(GPUMapMode.READ);
    return encode(new Uint8Array(buffer.getMappedRange()));
}

// As Unity does on OpenGL: textures and uv that start at the bottom, and a `_TexelSize` for each texture. The shaders
// are its HLSL, turned into GLSL.
function drawUnity(vertex, fragment, info, files) {
    const gl = new OffscreenCanvas(info.width, info.height).getContext("webgl2", {antialias: false});
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    ["position", "uv"].forEach((name, index) => gl.bindAttribLocation(program, index, name));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    [[-1, -1, 1, -1, -1, 1, 1, 1], [0, 0, 1, 0, 0, 1, 1, 1]].forEach((values, index) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
        gl.vertexAttribPointer(index, 2, gl.FLOAT, false, 0, 0);
        gl.enableVertexAttribArray(index);
    });
    const names = Array.from({length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS)},
                             (_, index) => gl.getActiveUniform(program, index).name);
    const uniform = pattern => gl.getUniformLocation(program, names.find(name => name.match(pattern)) ?? "unused");
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    for (const tile of info.tiles) {
        Object.entries({...info.tables, ...tile.textures}).forEach(([name, file], unit) => {
            const {width, height, bytes} = files[file];
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, decode(bytes));
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
            gl.uniform1i(uniform(`Combined_${name}SPIRV`), unit);
            gl.uniform4f(uniform(`_${name}_TexelSize`), 1 / width, 1 / height, width, height);
        });
        gl.uniform4fv(uniform("_area"), tile.area);
        gl.uniform4fv(uniform("_frame"), tile.frame);
        const [x, y, width, height] = tile.area;
        gl.viewport(x, info.height - y - height, width, height);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    const bytes = new Uint8Array(4 * info.width * info.height);
    for (let y = 0; y < info.height; y++)
        gl.readPixels(0, info.height - 1 - y, info.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 4 * info.width * y);
    return encode(bytes);
}
