// Draws the map and changes it at run time. Written by mapbake, for Unity; Map.prefab has it wired up.
//
//     int id = map.ProvinceAt(Camera.main.ScreenPointToRay(Input.mousePosition));
//     map.SetRegion(id, map.RegionOf(capitalId));
using System;
using System.Collections.Generic;
using UnityEngine;

/// <summary>The map's top left is at this object's origin. One unit is one pixel, and south is -y.</summary>
public class MapbakeMap : MonoBehaviour
{
    [Serializable] public class Province { public int id; public string key, name, kind; }
    [Serializable] public class Region { public int number; public string key, name, color; }
    [Serializable] public class Tile { public string suffix; public int[] area, frame; }

    [Serializable]
    public class Description
    {
        public int width, height, table_width, table_rows;
        public Tile[] tiles;
        public Region[] regions;
        public Province[] provinces;
    }

    public Shader shader;
    public TextAsset description;
    public Texture2D[] textures;

    /// <summary>map.json: the map's size, and the keys and names of its provinces and regions.</summary>
    public Description Info { get; private set; }

    const byte Land = 0, Wasteland = 3;
    static readonly string[] TableNames = { {{table_names}} };
    static readonly string[] TileTextureNames = { {{tile_names}} };

    readonly Dictionary<string, Texture2D> byName = new Dictionary<string, Texture2D>();
    readonly List<UnityEngine.Object> made = new List<UnityEngine.Object>();

    void Awake()
    {
        Info = JsonUtility.FromJson<Description>(description.text);
        foreach (Texture2D texture in textures) byName[texture.name] = texture;
        // Copies, so that playing in the editor leaves the assets alone.
        foreach (string table in TableNames) made.Add(byName[table] = Instantiate(byName[table]));
        foreach (Tile tile in Info.tiles) AddQuad(tile);
    }

    void OnDestroy()
    {
        foreach (UnityEngine.Object each in made) Destroy(each);
    }

    /// <summary>The id of the province that a ray in world space meets, or 0.</summary>
    public int ProvinceAt(Ray ray)
    {
        float along;
        if (!new Plane(transform.forward, transform.position).Raycast(ray, out along)) return 0;
        Vector3 point = transform.InverseTransformPoint(ray.GetPoint(along));
        return ProvinceAt(Mathf.FloorToInt(point.x), Mathf.FloorToInt(-point.y));
    }

    /// <summary>The id of the province at a pixel, counted from the top left, or 0 off the map.</summary>
    public int ProvinceAt(int x, int y)
    {
        foreach (Tile tile in Info.tiles)
        {
            int[] area = tile.area;
            if (x < area[0] || y < area[1] || x >= area[0] + area[2] || y >= area[1] + area[3]) continue;
            Color32 texel = Read("lookup" + tile.suffix, (y - tile.frame[1]) * tile.frame[2] + x - tile.frame[0]);
            return texel.r + 256 * texel.g + 65536 * texel.b;
        }
        return 0;
    }

    /// <summary>The number of a province's region, or 0 if it has none.</summary>
    public int RegionOf(int id)
    {
        Color32 texel = Read("regionmap", id);
        return texel.r + 256 * texel.g;
    }

    /// <summary>Hands land or wasteland to a region, or with 0 to nobody. Its colour and the borders follow.</summary>
    public void SetRegion(int id, int region)
    {
        byte kind = Read("regionmap", id).b;
        if (id != 0 && (kind == Land || kind == Wasteland))
            Write("regionmap", id, new Color32((byte)(region & 255), (byte)(region >> 8), kind, 255));
    }

    /// <summary>Paints one province, whoever holds it.</summary>
    public void SetColor(int id, Color32 color) { Write("colormap", id, color); }

    /// <summary>Lets a painted province take its region's colour again.</summary>
    public void ClearColor(int id) { SetColor(id, Read("baked", id + Info.table_width * Info.table_rows)); }

    /// <summary>Hatches a province, as for an occupation. Color.clear ends that.</summary>
    public void SetStripes(int id, Color32 color) { Write("stripemap", id, color); }

    /// <summary>Recolours a region, or makes a new one of any number up to 65535.</summary>
    public void SetRegionColor(int region, Color32 color) { Write("regioncolors", region, color); }

    Color32 Read(string file, int index)
    {
        Texture2D texture = byName[file];
        return texture.GetPixel(index % texture.width, texture.height - 1 - index / texture.width);
    }

    void Write(string file, int index, Color32 texel)
    {
        Texture2D texture = byName[file];
        texture.SetPixel(index % texture.width, texture.height - 1 - index / texture.width, texel);
        texture.Apply(false);
    }

    void AddQuad(Tile tile)
    {
        var material = new Material(shader);
        material.SetVector("_area", new Vector4(tile.area[0], tile.area[1], tile.area[2], tile.area[3]));
        material.SetVector("_frame", new Vector4(tile.frame[0], tile.frame[1], tile.frame[2], tile.frame[3]));
        foreach (string table in TableNames) material.SetTexture("_" + table, byName[table]);
        foreach (string file in TileTextureNames)
            material.SetTexture("_" + file.Replace('-', '_'), byName[file + tile.suffix]);

        // Neighbouring quads share their corners exactly, so no crack shows between them.
        float left = tile.area[0], top = -tile.area[1], right = left + tile.area[2], bottom = top - tile.area[3];
        var mesh = new Mesh();
        mesh.vertices = new[] {
            new Vector3(left, top), new Vector3(right, top), new Vector3(right, bottom), new Vector3(left, bottom) };
        mesh.uv = new[] { new Vector2(0, 1), new Vector2(1, 1), new Vector2(1, 0), new Vector2(0, 0) };
        mesh.triangles = new[] { 0, 1, 2, 0, 2, 3 };

        var quad = new GameObject("Tile" + tile.suffix);
        quad.layer = gameObject.layer;
        quad.transform.SetParent(transform, false);
        quad.AddComponent<MeshFilter>().sharedMesh = mesh;
        quad.AddComponent<MeshRenderer>().sharedMaterial = material;
        made.Add(material);
        made.Add(mesh);
    }
}
