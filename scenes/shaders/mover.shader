// A jellyfish that bobs, pulses or swings. Its colour is premultiplied, so that the bell hides what
// is behind it while the glow only adds light.
Shader "Gallery/Mover" {
    Properties {
        [NoScaleOffset] _MainTex ("Cover (r), tint (g), white (b)", 2D) = "black" {}
        _Color ("Bell", Color) = (1, 0.5, 0.7, 1)
        _Tail ("Tail", Color) = (0.5, 0.5, 1, 1)
        _Bob ("Bob", Range(0, 2)) = 0
        _Pulse ("Pulse", Range(0, 1)) = 0
        _Swing ("Swing, in degrees", Range(0, 90)) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "DisableBatching" = "True" }
        Pass {
            Blend One OneMinusSrcAlpha
            ZWrite Off Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            sampler2D _MainTex;
            float3 _Color, _Tail;
            float _Bob, _Pulse, _Swing;

            struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 tint : COLOR; };

            v2f vert(appdata_base v) {
                // Stands the grid up, with the bell at the origin.
                float3 position = v.vertex.xzy - float3(0, 0.45, 0);
                float trailing = saturate(-position.y);
                position = UndulaWave(position, float3(1, 0, 0), 0.06 * trailing, float3(0, 6, 0),
                                      2 * CYCLES * UNDULA_TURN + ObjectOrigin().x, 0);
                position = UndulaPulse(position, _Pulse, 2 * CYCLES);
                position = UndulaSwing(position, float3(0, 0, 1), _Swing, CYCLES - 0.08 * trailing);
                position = UndulaBob(position, float3(0, _Bob, 0), CYCLES);
                v2f o;
                o.pos = UnityObjectToClipPos(position);
                o.uv = v.texcoord.xy;
                o.tint = lerp(_Tail, _Color, smoothstep(0.2, 0.75, v.texcoord.y));
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float3 paint = tex2D(_MainTex, i.uv).rgb;
                return float4(i.tint * paint.g + paint.b, paint.r);
            }
            ENDCG
        }
    }
}
