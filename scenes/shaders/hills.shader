// A far ridge, cut from a strip by three waves that stand still.
Shader "Gallery/Hills" {
    Properties {
        _Top ("Top", Color) = (0.6, 0.5, 0.6, 1)
        _Foot ("Foot", Color) = (1, 0.8, 0.6, 1)
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            float3 _Top, _Foot;

            struct v2f { float4 pos : SV_POSITION; float3 color : COLOR; };

            v2f vert(appdata_base v) {
                float3 position = v.vertex.xzy, up = float3(0, v.texcoord.y, 0);
                float seed = ObjectOrigin().z;
                position = UndulaWave(position, up, 1.5, float3(0.09, 0, 0), seed, 0);
                position = UndulaWave(position, up, 0.6, float3(0.27, 0, 0), 2 * seed, 0);
                position = UndulaWave(position, up, 0.15, float3(0.8, 0, 0), 3 * seed, 0);
                v2f o;
                o.pos = UnityObjectToClipPos(position);
                o.color = lerp(_Foot, _Top, v.texcoord.y);
                return o;
            }

            float4 frag(v2f i) : SV_Target { return float4(i.color, 1); }
            ENDCG
        }
    }
}
